//! Nested blocks, policies and references, on objects that were changed with boto3.

use crate::generate::{aws_project, boto};
use crate::support::Service;

const ROOT: &str = r#"resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_security_group" "office" {
  name   = "office"
  vpc_id = aws_vpc.main.id

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = ["198.51.100.0/24"]
  }
}

module "web" {
  source = "./group"
  vpc_id = aws_vpc.main.id

  rules = [
    { port = 80, from = "0.0.0.0/0" },
    { port = 443, from = "0.0.0.0/0" }, # TLS
  ]
}

resource "aws_iam_policy" "read" {
  name   = "read"
  policy = <<-JSON
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Action": ["ec2:DescribeVpcs"],
        "Resource": ["${aws_vpc.main.arn}"]
      }]
    }
  JSON
}
"#;

const MODULE: &str = r#"variable "vpc_id" {}
variable "rules" {}

resource "aws_security_group" "it" {
  name   = "web"
  vpc_id = var.vpc_id

  dynamic "ingress" {
    for_each = var.rules
    content {
      from_port   = ingress.value.port
      to_port     = ingress.value.port
      protocol    = lookup(ingress.value, "protocol", "tcp")
      cidr_blocks = [ingress.value.from]
    }
  }
}

output "id" {
  value = aws_security_group.it.id
}
"#;

const CHANGES: &str = r#"
import json
ec2, iam = client("ec2"), client("iam")
groups = {it["GroupName"]: it["GroupId"] for it in ec2.describe_security_groups()["SecurityGroups"]}
def rule(port, protocol="tcp", **source):
    return [{"IpProtocol": protocol, "FromPort": port, "ToPort": port, **(source or {"IpRanges": [{"CidrIp": "0.0.0.0/0"}]})}]
ec2.revoke_security_group_ingress(GroupId=groups["web"], IpPermissions=rule(80))
ec2.authorize_security_group_ingress(GroupId=groups["web"], IpPermissions=rule(53, "udp") + rule(8443))
ec2.authorize_security_group_ingress(GroupId=groups["office"], IpPermissions=rule(9000, UserIdGroupPairs=[{"GroupId": groups["web"]}]))
arn = iam.list_policies(Scope="Local")["Policies"][0]["Arn"]
policy = iam.get_policy_version(PolicyArn=arn, VersionId="v1")["PolicyVersion"]["Document"]
policy["Statement"][0]["Action"].append("ec2:DescribeSubnets")
iam.create_policy_version(PolicyArn=arn, PolicyDocument=json.dumps(policy), SetAsDefault=True)
"#;

#[test]
#[ignore = "needs the lab"]
fn rules_come_and_go_in_blocks_and_in_a_modules_table_and_a_policy_keeps_its_layout() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    project
        .write("main.tf", ROOT)
        .write("group/main.tf", MODULE)
        .write("../change.py", CHANGES);
    project.reconcile("apply --auto-approve").success();
    boto(&project, "exec(open('../change.py').read())");
    let patch = project.reconcile("accept --diff").success().stdout;
    insta::assert_snapshot!(patch.replace("\n \n", "\n\n"), @r#"
    --- a/main.tf
    +++ b/main.tf
    @@ -12,6 +12,13 @@
         protocol    = "tcp"
         cidr_blocks = ["198.51.100.0/24"]
       }
    +
    +  ingress {
    +    from_port       = 9000
    +    protocol        = "tcp"
    +    security_groups = [module.web.id]
    +    to_port         = 9000
    +  }
     }

     module "web" {
    @@ -19,8 +26,13 @@
       vpc_id = aws_vpc.main.id

       rules = [
    -    { port = 80, from = "0.0.0.0/0" },
    +    { port = 8443, from = "0.0.0.0/0" },
         { port = 443, from = "0.0.0.0/0" }, # TLS
    +    {
    +      from     = "0.0.0.0/0"
    +      port     = 53
    +      protocol = "udp"
    +    },
       ]
     }

    @@ -31,7 +43,7 @@
           "Version": "2012-10-17",
           "Statement": [{
             "Effect": "Allow",
    -        "Action": ["ec2:DescribeVpcs"],
    +        "Action": ["ec2:DescribeVpcs", "ec2:DescribeSubnets"],
             "Resource": ["${aws_vpc.main.arn}"]
           }]
         }
    "#);
    project.reconcile("accept").success();
    assert_eq!(project.read("group/main.tf"), MODULE);
    project.plan("tofu").changes(&[]);
    project.reconcile("fmt --check").success();
}

#[test]
#[ignore = "needs the lab"]
fn a_value_that_a_write_only_argument_uses_too_is_left() {
    let main = r#"
variable "colour" { default = "blue" }
resource "aws_ssm_parameter" "it" {
  name             = "it"
  type             = "SecureString"
  description      = var.colour
  value_wo         = "x-${var.colour}"
  value_wo_version = 1
}
"#;
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    project
        .write("main.tf", main)
        .reconcile("apply --auto-approve")
        .success();
    boto(
        &project,
        "client('ssm').put_parameter(Name='it', Type='SecureString', Value='x-blue', Description='green', Overwrite=True)",
    );
    project
        .reconcile("accept")
        .exits(1)
        .says("would also change a secret");
    assert_eq!(project.read("main.tf"), main);
}
