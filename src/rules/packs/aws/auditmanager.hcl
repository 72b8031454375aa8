rule "aws_auditmanager_account_registration" {
  unverified {
    attributes = ["delegated_admin_account", "kms_key"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
  directive {
    attributes = ["deregister_on_destroy"]
    reason     = "Only decides whether destroy switches Audit Manager off."
  }
}

rule "aws_auditmanager_assessment" {
  unverified {
    attributes = ["roles"]
    reason     = "The provider reports the live roles only as roles_all, together with those that AWS adds."
  }
}

rule "aws_auditmanager_assessment_delegation" {
  assumed {
    attributes = ["comment", "control_set_id", "role_type"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}
