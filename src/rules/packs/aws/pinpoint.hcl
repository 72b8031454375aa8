rule "aws_pinpoint_adm_channel" {
  assumed {
    attributes = ["client_id", "client_secret"]
    reason     = "AWS accepts credentials but never returns them."
  }
}

rule "aws_pinpoint_apns_channel | aws_pinpoint_apns_sandbox_channel | aws_pinpoint_apns_voip_channel | aws_pinpoint_apns_voip_sandbox_channel" {
  assumed {
    attributes = ["bundle_id", "certificate", "private_key", "team_id", "token_key", "token_key_id"]
    reason     = "AWS accepts credentials but never returns them."
  }
}

rule "aws_pinpoint_baidu_channel" {
  assumed {
    attributes = ["api_key", "secret_key"]
    reason     = "The provider never reads the credentials back."
  }
}

rule "aws_pinpoint_gcm_channel" {
  assumed {
    attributes = ["api_key"]
    reason     = "The provider never reads the key back."
  }
}
