//! Objects that were made with boto3 or `kubectl`.

use super::{GENERATE, UNTAGGED, assert_holds, boto, generated};
use crate::support::{PEERS, Project, Service, import_block};

/// Prints the import blocks. The listener's action has two groups, so it needs its `forward` block.
const BALANCER: &str = r#"
import boto3, os
def client(name): return boto3.client(name, region_name=os.environ["AWS_REGION"])
def adopt(to, id): print(f'import {{\n to = {to}\n id = "{id}"\n}}')
def forward(*groups):
    targets = [{"TargetGroupArn": group, "Weight": 1} for group in groups]
    return {"Type": "forward", "ForwardConfig": {"TargetGroups": targets, "TargetGroupStickinessConfig": {"Enabled": False}}}
elb, dns, subnets = client("elbv2"), client("route53"), client("ec2").describe_subnets()["Subnets"][:2]
balancer = elb.create_load_balancer(Name="web", Subnets=[s["SubnetId"] for s in subnets])["LoadBalancers"][0]
adopt("aws_lb.web", balancer["LoadBalancerArn"])
groups = [elb.create_target_group(Name=n, Protocol="HTTP", Port=80, VpcId=subnets[0]["VpcId"])["TargetGroups"][0]["TargetGroupArn"] for n in "ab"]
adopt("aws_lb_target_group.a", groups[0])
listener = elb.create_listener(LoadBalancerArn=balancer["LoadBalancerArn"], Protocol="HTTP", Port=80, DefaultActions=[forward(*groups)])["Listeners"][0]["ListenerArn"]
adopt("aws_lb_listener.web", listener)
conditions = [{"Field": "path-pattern", "PathPatternConfig": {"Values": ["/api"]}}]
action = forward(groups[0]) | {"TargetGroupArn": groups[0]}
adopt("aws_lb_listener_rule.api", elb.create_rule(ListenerArn=listener, Priority=1, Conditions=conditions, Actions=[action])["Rules"][0]["RuleArn"])
zone = dns.create_hosted_zone(Name="shop.example", CallerReference="1")["HostedZone"]["Id"].split("/")[-1]
alias = {"DNSName": balancer["DNSName"], "HostedZoneId": balancer["CanonicalHostedZoneId"], "EvaluateTargetHealth": False}
dns.change_resource_record_sets(HostedZoneId=zone, ChangeBatch={"Changes": [{"Action": "CREATE", "ResourceRecordSet": {"Name": "www.shop.example", "Type": "A", "AliasTarget": alias}}]})
adopt("aws_route53_record.www", f"{zone}_www.shop.example_A")
"#;

#[test]
#[ignore = "needs the lab"]
fn a_balancers_blocks_leave_out_what_is_off_and_refer_to_its_dns_name() {
    let aws = Service::start("aws");
    let project = Project::with_config(UNTAGGED).using(&aws);
    project.write("../balancer.py", BALANCER);
    let imports = boto(&project, "exec(open('../balancer.py').read()) or ''");
    project.write("imports.tf", imports);
    project.reconcile(GENERATE).success();
    let wanted = [
        "forward { target_group {",
        "target_group_arn = aws_lb_target_group.a.arn",
        "name = aws_lb.web.dns_name",
        "zone_id = aws_lb.web.zone_id",
    ];
    let unwanted = [
        "PLACEHOLDER",
        "prevent_destroy",
        "access_logs",
        "target_failover",
        " duration =",
    ];
    assert_holds(&generated(&project), &wanted, &unwanted);
    for tool in ["reconcile", PEERS[0]] {
        project.plan(tool).changes(&[]);
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_metric_filter_without_a_unit_is_unchanged_unless_its_block_gives_one() {
    let aws = Service::start("aws");
    let project = Project::with_config(UNTAGGED).using(&aws);
    boto(
        &project,
        "client('logs').create_log_group(logGroupName='web')",
    );
    let metric = "[dict(metricName='Errors', metricNamespace='Shop', metricValue='1')]";
    boto(
        &project,
        &format!(
            "client('logs').put_metric_filter(logGroupName='web', filterName='errors', filterPattern='ERROR', metricTransformations={metric})"
        ),
    );
    let address = "aws_cloudwatch_log_metric_filter.errors";
    project.write("imports.tf", import_block(address, "web:errors"));
    project.reconcile(GENERATE).success();
    project.plan("reconcile").changes(&[]);
    project.edit(
        "generated.tf",
        "metric_transformation {",
        "metric_transformation {\n unit = \"Count\"",
    );
    project.plan("reconcile").changes(&[(address, "update")]);
}

const SECURITY_LEVEL: &str = "pod-security.kubernetes.io/enforce";

#[test]
#[ignore = "needs the lab"]
fn keys_that_the_provider_reports_only_when_asked_are_written() {
    let cluster = Service::start("kubernetes");
    let project = Project::new().using(&cluster);
    let label = format!("label namespace locked {SECURITY_LEVEL}=restricted team=shop");
    let class = r#"{"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "provisioner": "example.com/disk",
        "metadata": {"name": "fast", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}}"#;
    project.write("../class.json", class);
    for command in [
        "create namespace locked",
        &label,
        "apply -f ../class.json",
        "create ingress web --rule=shop.example/=web:80 --annotation nginx.ingress.kubernetes.io/ssl-redirect=true",
    ] {
        project.run("kubectl", command).success();
    }
    let imports = import_block("kubernetes_namespace_v1.locked", "locked")
        + &import_block("kubernetes_storage_class_v1.fast", "fast")
        + &import_block("kubernetes_ingress_v1.web", "default/web");
    project.write("imports.tf", imports);
    project.reconcile(GENERATE).success();
    let wanted = [SECURITY_LEVEL, "team =", "is-default-class", "ssl-redirect"];
    let unwanted = ["metadata.name", "last-applied", "To be corrected"];
    assert_holds(&generated(&project), &wanted, &unwanted);
    for tool in ["reconcile", PEERS[0]] {
        project.plan(tool).changes(&[]);
    }
}
