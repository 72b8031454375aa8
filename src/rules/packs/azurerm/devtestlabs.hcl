rule "azurerm_dev_test_global_vm_shutdown_schedule" {
  id       = "${join("/", slice(split("/", config.virtual_machine_id), 0, 5))}/providers/Microsoft.DevTestLab/schedules/shutdown-computevm-${basename(config.virtual_machine_id)}"
  examined = true
}
