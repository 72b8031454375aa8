use super::{assert_noted, create_and_forget};
use crate::support::{Project, Service};

const MACHINE: &str = "azurerm_linux_virtual_machine.jump";

const CONFIG: &str = r#"
provider "azurerm" {
  features {}
}

resource "azurerm_linux_virtual_machine" "jump" {
  name                            = "jump"
  resource_group_name             = "shop"
  location                        = "westeurope"
  size                            = "Standard_B1s"
  admin_username                  = "operator"
  admin_password                  = "Lab-only-lantern-1"
  disable_password_authentication = false
  network_interface_ids           = ["GROUP/providers/Microsoft.Network/networkInterfaces/jump"]

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Standard_LRS"
  }

  source_image_reference {
    publisher = "Debian"
    offer     = "debian-12"
    sku       = "12"
    version   = "latest"
  }
}
"#;

/// The importer stores `ignored-as-imported`, for which the provider plans no change.
#[test]
#[ignore = "needs the lab"]
fn a_machines_password_is_assumed_and_a_later_edit_shows() {
    let azure = Service::start("azure");
    let subscription = azure.var("ARM_SUBSCRIPTION_ID");
    let group = format!("/subscriptions/{subscription}/resourceGroups/shop");
    let project = Project::with_config(&CONFIG.replace("GROUP", &group)).using(&azure);
    let id = format!("{group}/providers/Microsoft.Compute/virtualMachines/jump");
    create_and_forget(&project, &[(MACHINE, &id)]);

    for settings in ["", "disable_packs = [\"azurerm\"]"] {
        project.write("reconcile.hcl", settings);
        let plan = project.plan("reconcile").changes(&[]);
        assert_noted(&plan, MACHINE, "admin_password:assumed");
    }
    project.reconcile("import").success();
    project.edit("main.tf", "lantern", "estuary");
    for tool in ["reconcile", "tofu"] {
        project.plan(tool).changes(&[(MACHINE, "replace")]);
    }
}
