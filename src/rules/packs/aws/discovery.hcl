# How `discover` lists the types that take arguments, and what in an account is AWS's own.

rule "aws_api_gateway_resource" {
  list {
    parent    = "aws_api_gateway_rest_api"
    arguments = { rest_api_id = object.id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_api_gateway_method | aws_api_gateway_integration" {
  list {
    parent    = "aws_api_gateway_resource"
    arguments = { rest_api_id = object.rest_api_id, resource_id = object.id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_api_gateway_method_response | aws_api_gateway_integration_response" {
  list {
    parent    = "aws_api_gateway_method"
    arguments = { rest_api_id = object.rest_api_id, resource_id = object.resource_id, http_method = object.http_method }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_apigatewayv2_route" {
  list {
    parent    = "aws_apigatewayv2_api"
    arguments = { api_id = object.id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_cloudwatch_event_target" {
  list {
    parent    = "aws_cloudwatch_event_rule"
    arguments = { event_bus_name = object.event_bus_name, rule = object.name }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_cloudwatch_log_metric_filter | aws_cloudwatch_log_subscription_filter" {
  list {
    parent    = "aws_cloudwatch_log_group"
    arguments = { log_group_name = object.name }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_iam_role_policy" {
  list {
    parent    = "aws_iam_role"
    arguments = { role_name = object.name }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_lambda_permission" {
  list {
    parent    = "aws_lambda_function"
    arguments = { function_name = object.function_name }
    absent    = "couldn't find resource"
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_lb_listener" {
  list {
    parent    = "aws_lb"
    arguments = { load_balancer_arn = object.arn }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_lb_listener_rule" {
  list {
    parent    = "aws_lb_listener"
    arguments = { listener_arn = object.arn }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_msk_topic" {
  list {
    parent    = "aws_msk_cluster"
    arguments = { cluster_arn = object.arn }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_route | aws_route_table_association" {
  list {
    parent    = "aws_route_table"
    arguments = { route_table_id = object.id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_route53_record | aws_route53_vpc_association_authorization" {
  list {
    parent    = "aws_route53_zone"
    arguments = { zone_id = object.zone_id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_s3files_access_point | aws_s3files_file_system_policy | aws_s3files_mount_target | aws_s3files_synchronization_configuration" {
  list {
    parent    = "aws_s3files_file_system"
    arguments = { file_system_id = object.id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_secretsmanager_secret_version" {
  list {
    parent    = "aws_secretsmanager_secret"
    arguments = { secret_id = object.arn }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_sns_topic_subscription" {
  list {
    parent    = "aws_sns_topic"
    arguments = { topic_arn = object.arn }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_volume_attachment" {
  list {
    parent    = "aws_instance"
    arguments = { instance_id = object.id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_workmail_domain | aws_workmail_group | aws_workmail_user" {
  list {
    parent    = "aws_workmail_organization"
    arguments = { organization_id = object.organization_id }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_s3_object" {
  list {
    parent     = "aws_s3_bucket"
    arguments  = { bucket = object.bucket }
    on_request = true
    reason     = "Most objects are data, and a bucket may hold millions."
  }
}

rule "aws_iam_policy" {
  skip {
    when   = startswith(object.arn, "arn:${split(":", object.arn)[1]}:iam::aws:")
    reason = "AWS manages them."
  }
}

rule "aws_iam_role" {
  skip {
    when   = startswith(object.path, "/aws-service-role/") || startswith(object.path, "/aws-reserved/")
    reason = "AWS manages them."
  }
}

rule "aws_kms_alias" {
  skip {
    when   = startswith(object.name, "alias/aws/")
    reason = "AWS manages them."
  }
}

rule "aws_security_group" {
  skip {
    when   = object.name == "default"
    reason = "Each VPC comes with one; import it as aws_default_security_group."
  }
}

rule "aws_route" {
  skip {
    when   = object.origin != "CreateRoute"
    reason = "They come with the route table, or are propagated to it."
  }
}

rule "aws_route53_record" {
  skip {
    when   = object.type == "SOA" || (object.type == "NS" && anytrue([for server in object.records : startswith(server, "ns-") && strcontains(server, ".awsdns-")]) && object.ttl == 172800)
    reason = "They come with the zone."
  }
}

rule "aws_secretsmanager_secret_version" {
  skip {
    when   = !contains(object.version_stages, "AWSCURRENT")
    reason = "They are not the current version."
  }
}

rule "aws_sns_topic_policy | aws_sqs_queue_policy" {
  skip {
    reason = "The policy is an argument of the topic or queue."
  }
}

rule "aws_volume_attachment" {
  skip {
    when   = contains(["/dev/xvda", "/dev/sda1"], object.device_name)
    reason = "A root volume is part of its instance."
  }
}

rule "aws_s3_bucket_acl" {
  skip {
    when   = length(object.access_control_policy[0].grant) == 1
    reason = "They are private, as a new bucket is."
  }
}

rule "aws_vpc_security_group_ingress_rule | aws_vpc_security_group_egress_rule" {
  list {
    parent     = "aws_security_group"
    arguments  = { filter = [{ name = "group-id", values = [object.id] }] }
    on_request = true
    reason     = "Otherwise the rules are generated inside their group."
  }
}

rule "aws_route_table_association" {
  skip {
    when   = length(compact([object.subnet_id, object.gateway_id])) == 0
    reason = "They make a route table the main one of its VPC."
  }
}

rule "aws_s3_bucket_versioning" {
  skip {
    when   = object.versioning_configuration[0].status == "Disabled"
    reason = "Versioning was never switched on."
  }
}

rule "aws_s3_directory_bucket" {
  skip {
    when   = !endswith(object.bucket, "--x-s3")
    reason = "They are ordinary buckets, which servers that imitate S3 list here too."
  }
}

rule "aws_ebs_volume" {
  skip {
    listed_with = { filter = [{ name = "attachment.device", values = ["/dev/xvda", "/dev/sda1"] }] }
    reason      = "A root volume is part of its instance."
  }
}

rule "aws_route_table" {
  skip {
    listed_with = { filter = [{ name = "association.main", values = ["true"] }] }
    reason      = "Each VPC comes with one; import it as aws_default_route_table."
  }
}

rule "aws_kms_key" {
  skip {
    when   = can(regex("^Default (master )?key that protects my ", object.description))
    reason = "AWS manages them."
  }
}
