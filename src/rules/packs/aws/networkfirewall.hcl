rule "aws_networkfirewall_firewall" {}
