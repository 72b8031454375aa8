# What `drift` needs to know: which types use the working folder, and which write to another's attributes.

rule "google_*" {
  uses_folder = false
}

# Their plans compare the hash of a local file.
rule "google_storage_bucket_object | google_apigee_api | google_apigee_sharedflow" {
  uses_folder = true
}
