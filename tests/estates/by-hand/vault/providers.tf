# The address and the token come from the environment (tests/lab/services/vault).
provider "vault" {
  skip_child_token = true
  max_retries      = 0
}
