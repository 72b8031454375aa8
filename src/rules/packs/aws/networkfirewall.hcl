rule "aws_networkfirewall_firewall" {}

rule "aws_networkfirewall_rule_group" {
  unverified {
    attributes = ["rules"]
    reason     = "The provider reports the live rules only as rule_group, which it does not compare with this text."
  }
  unchecked {
    attributes = ["rules"]
    when       = false
    reason     = "The live rules are reported as rule_group."
  }
}
