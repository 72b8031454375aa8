# The project, the region, the token and the endpoints come from the environment (tests/lab/services/google).
provider "google" {}
