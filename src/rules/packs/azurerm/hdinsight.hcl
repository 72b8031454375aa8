rule "azurerm_hdinsight_hadoop_cluster" {
  unverified {
    attributes = [
      "roles.edge_node.install_script_action.parameters", "roles.edge_node.uninstall_script_actions.parameters",
      "roles.edge_node.vm_size",
    ]
    reason = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_hdinsight_*_cluster" {
  assumed {
    attributes = [
      "roles.*_node.password", "security_profile.domain_user_password", "storage_account.storage_account_key",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["storage_account.is_default", "storage_account_gen2.is_default"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }

  unverified {
    attributes = ["roles.*_node.script_actions", "roles.*_node.ssh_keys", "roles.*_node.vm_size"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}
