# Mainframe Modernization.

rule "aws_m2_deployment" {
  directive {
    attributes = ["force_stop"]
    reason     = "Only says how the application is stopped before it is deployed again or removed."
  }
}

rule "aws_m2_environment" {
  directive {
    attributes = ["apply_changes_during_maintenance_window", "force_update"]
    reason     = "Only says when and how a change to another argument is carried out."
  }
}
