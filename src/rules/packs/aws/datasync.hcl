rule "aws_datasync_agent" {
  directive {
    attributes = ["activation_key", "ip_address"]
    reason     = "Only used to activate the agent at creation."
  }
}

rule "aws_datasync_location_azure_blob" {
  assumed {
    attributes = ["sas_configuration"]
    reason     = "AWS accepts the token but never returns it."
  }
}

rule "aws_datasync_location_fsx_windows_file_system" {
  assumed {
    attributes = ["password"]
    reason     = "AWS accepts the password but never returns it."
  }
}

rule "aws_datasync_location_hdfs" {
  assumed {
    attributes = ["kerberos_keytab", "kerberos_keytab_base64"]
    reason     = "AWS accepts the secret but never returns it."
  }
  unverified {
    attributes = ["kerberos_krb5_conf", "kerberos_krb5_conf_base64"]
    reason     = "AWS does not return the Kerberos configuration, so it may differ."
  }
}

rule "aws_datasync_location_object_storage" {
  assumed {
    attributes = ["secret_key"]
    reason     = "AWS accepts the secret key but never returns it."
  }
}

rule "aws_datasync_location_smb" {
  assumed {
    attributes = ["password"]
    reason     = "AWS accepts the password but never returns it."
  }
}
