"""Fields that are set in the cluster, and that the provider's Read leaves out."""

from _workloads import account, plain, workload
from byhand import Made, Subject, pair


@pair(update="spec.paused", peers_differ=True)
def paused(it: Subject) -> Made:
    return workload(it, "Deployment", spec=({"paused": it.pick(True, twin=False)}, "paused = true"))


@pair(update="spec.paused", peers_differ=True)
def not_paused(it: Subject) -> Made:
    return workload(it, "Deployment", spec=(it.pick({}, twin={"paused": True}), ""))


@pair(update="spec.update_strategy", peers_differ=True)
def strategy_left_out(it: Subject) -> Made:
    return workload(
        it,
        "StatefulSet",
        spec=(it.pick({}, twin={"updateStrategy": {"type": "OnDelete"}}), ""),
    )


@pair(update="spec.update_strategy.rolling_update", peers_differ=True)
def partition_left_out(it: Subject) -> Made:
    fields = it.pick({}, twin={"updateStrategy": {"rollingUpdate": {"partition": 2}}})
    return workload(it, "StatefulSet", spec=(fields, 'update_strategy { type = "RollingUpdate" }'))


@pair(
    update="spec.template.spec.volume.projected.sources.config_map.optional",
    peers_differ=True,
)
def optional_projection(it: Subject) -> Made:
    sources = [
        {"secret": {"name": "keys"}},
        {"configMap": {"name": "app", "optional": it.pick(True, twin=False)}},
    ]
    body = """
        volume {
          name = "settings"
          projected {
            sources {
              secret { name = "keys" }
            }
            sources {
              config_map {
                name     = "app"
                optional = true
              }
            }
          }
        }
    """
    return workload(
        it,
        "Deployment",
        pod=(
            {"volumes": [{"name": "settings", "projected": {"sources": sources}}]},
            body,
        ),
    )


@pair(replace="spec.toleration", peers_differ=True)
def node_toleration(it: Subject) -> Made:
    fields, body = account(it)
    toleration = {
        "key": "node.kubernetes.io/not-ready",
        "operator": "Exists",
        "effect": "NoExecute",
    }
    fields["tolerations"] = it.pick([toleration | {"tolerationSeconds": 30}], twin=[])
    body += """
        toleration {
          key                = "node.kubernetes.io/not-ready"
          operator           = "Exists"
          effect             = "NoExecute"
          toleration_seconds = 30
        }
    """
    return workload(it, "Pod", pod=(fields, body))


@pair(noted=("binary_data", "unchecked"))
def secret_keys(it: Subject) -> Made:
    data = {"key": "AAEC"} | it.pick({}, twin={"extra": "AwQF"})
    return plain(
        it,
        "kubernetes_secret_v1",
        "v1",
        "Secret",
        {"data": data},
        'binary_data = { key = "AAEC" }',
    )


def policy(it: Subject, validation: dict[str, str], variables: list[dict[str, str]]) -> Made:
    rule = {
        "apiGroups": ["example.com"],
        "apiVersions": ["v1"],
        "operations": ["UPDATE", "CREATE"],
        "resources": ["a"],
    }
    spec = {
        "matchConstraints": {"resourceRules": [rule]},
        "auditAnnotations": [{"key": "checked", "valueExpression": "'yes'"}],
        "validations": [{"expression": "true", "message": "Refused."} | validation],
        "variables": variables,
    }
    kind, type_name = (
        "ValidatingAdmissionPolicy",
        "kubernetes_validating_admission_policy_v1",
    )
    plain(it, type_name, "admissionregistration.k8s.io/v1", kind, {"spec": spec}, "")
    body = f"""
        metadata = {{ name = "{it.name}" }}
        spec = {{
          failure_policy    = "Fail"
          audit_annotations = [{{ key = "checked", value_expression = "'yes'" }}]
          validations       = [{{ expression = "true", message = "Refused.", reason = "Forbidden" }}]
          variables         = [{{ name = "limit", expression = "3" }}]
          match_constraints = {{
            resource_rules = [{{
              api_groups   = ["example.com"]
              api_versions = ["v1"]
              operations   = ["CREATE", "UPDATE"]
              resources    = ["a"]
              scope        = "*"
            }}]
          }}
        }}
    """
    return Made(type_name, None, body)


@pair(update="spec.validations.reason")
def policy_reason(it: Subject) -> Made:
    return policy(
        it,
        {"reason": it.pick("Forbidden", twin="Invalid")},
        [{"name": "limit", "expression": "3"}],
    )


@pair(update="spec.variables")
def policy_variables(it: Subject) -> Made:
    return policy(
        it,
        {"reason": "Forbidden"},
        it.pick([{"name": "limit", "expression": "3"}], twin=[]),
    )
