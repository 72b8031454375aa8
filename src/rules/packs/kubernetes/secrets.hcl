# hashicorp/kubernetes: secrets. `binary_data` needs no `read` clause: Read reports it once asked, which
# a decoy shows.

rule "kubernetes_secret | kubernetes_secret_v1" {
  # Until the state has a revision, Read reports every key under `data`, write-only or not.
  read {
    attributes = ["data_wo_revision"]
    when       = config.data_wo != null && config.binary_data_wo == null && config.binary_data == null && length(object.data) > 0
    confirm    = alltrue([for key, secret in config.data_wo : lookup(object.data, key, null) == secret]) && length(setsubtract(keys(object.data), keys(config.data_wo))) == 0 ? true : (object.type == "Opaque" ? false : null)
    reason     = "The write-only data is what the cluster has."
  }
  read {
    attributes = ["binary_data_wo_revision"]
    when       = config.binary_data_wo != null && length(object.data) > 0
    probe      = { binary_data = { for key in keys(config.binary_data_wo) : key => "AA==" } }
    confirm    = probed.binary_data == config.binary_data_wo
    reason     = "The write-only data is what the cluster has."
  }
  withheld {
    attributes = ["data"]
    when       = config.data_wo != null || config.binary_data_wo != null
    reason     = "Read reports write-only data here."
  }
  equivalent {
    attributes = ["data"]
    when = object.type == "kubernetes.io/dockerconfigjson" && length(distinct([
      for data in [value, live] : jsonencode(merge(data, { ".dockerconfigjson" = jsondecode(data[".dockerconfigjson"]) }))
    ])) == 1
    overwritten = true
    reason      = "The registry credentials are the same JSON document."
  }
  # A block without `data` accepts any, and Read reports binary keys there unless the state names them.
  unchecked {
    attributes  = ["binary_data"]
    even_if_set = true
    when = (
      config.data == null && config.data_wo == null && config.binary_data_wo == null
      && object.type != "kubernetes.io/service-account-token"
      && length(setsubtract(keys(object.data), try(keys(config.binary_data), []))) > 0
    )
    reason = "The secret has keys that the block does not name, and the provider compares none of them."
  }
}
