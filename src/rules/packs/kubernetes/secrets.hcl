# hashicorp/kubernetes: secrets. `binary_data` needs no `read` clause: Read reports it once asked, which
# a decoy shows.

rule "kubernetes_secret | kubernetes_secret_v1" {
  # An update replaces all the keys, and includes a write-only argument only if its revision changes. A
  # revision that was settled while another argument changed would lose its keys, so all share one verdict.
  # Read reports no key once the state has a revision.
  read {
    attributes = ["data_wo_revision", "binary_data_wo_revision", "binary_data"]
    when       = config.data_wo != null || config.binary_data_wo != null
    probe = {
      data_wo_revision        = 0
      binary_data_wo_revision = 0
      binary_data             = { for key in keys(merge({}, config.binary_data, config.binary_data_wo)) : key => "AA==" }
    }
    confirm = alltrue(concat(
      [for key, secret in merge({}, config.binary_data, config.binary_data_wo) : try(probed.binary_data[key] == secret, false)],
      [
        for key, secret in merge({}, config.data, config.data_wo) :
        try(probed.data[key] == secret, false) || try(key == ".dockerconfigjson" && jsondecode(probed.data[key]) == jsondecode(secret), false)
      ],
      [for key in keys(merge({}, probed.data)) : can(config.data[key]) || can(config.data_wo[key]) || object.type == "kubernetes.io/service-account-token"],
    ))
    reason = "The write-only data is what the cluster has."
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
