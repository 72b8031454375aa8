# hashicorp/kubernetes: services, endpoints and network policies.

rule "kubernetes_service | kubernetes_service_v1" {
  equivalent {
    attributes  = ["spec.allocate_load_balancer_node_ports"]
    when        = object.spec[0].type != "LoadBalancer" && config.spec[0].type != "LoadBalancer"
    overwritten = true
    reason      = "It has no effect on a service that is not a load balancer."
  }
  equivalent {
    attributes = ["spec.port"]
    when = length(distinct([
      for ports in [value, live] : sort([
        for port in ports : jsonencode([port.port, port.node_port, port.protocol, port.target_port, compact([port.name]), compact([port.app_protocol])])
      ])
    ])) == 1
    overwritten = true
    reason      = "The order of a service's ports has no meaning."
  }
}

rule "kubernetes_network_policy*" {
  equivalent {
    attributes  = ["spec.policy_types", "spec.ingress.from.ip_block.except", "spec.egress.to.ip_block.except"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order has no meaning."
  }
}

rule "kubernetes_endpoint_slice_v1" {
  implied {
    attributes = ["address_type"]
    witnesses  = ["stored"]
    equals     = witness.stored.object.addressType
    guessed    = true
    reason     = "The provider does not report it, but the API server does."
  }
}
