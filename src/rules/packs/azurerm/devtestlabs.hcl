rule "azurerm_dev_test_global_vm_shutdown_schedule" {
  id       = "${join("/", slice(split("/", config.virtual_machine_id), 0, 5))}/providers/Microsoft.DevTestLab/schedules/shutdown-computevm-${basename(config.virtual_machine_id)}"
  examined = true
}

rule "azurerm_dev_test_lab" { examined = true }

rule "azurerm_dev_test_linux_virtual_machine" {
  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["lab_subnet_name"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }

  unverified {
    attributes = ["inbound_nat_rule", "ssh_key"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_dev_test_policy" { examined = true }
rule "azurerm_dev_test_schedule" { examined = true }
rule "azurerm_dev_test_virtual_network" { examined = true }

rule "azurerm_dev_test_windows_virtual_machine" {
  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["lab_subnet_name"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }

  unverified {
    attributes = ["inbound_nat_rule"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}
