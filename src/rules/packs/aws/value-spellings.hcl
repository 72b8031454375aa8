# Names, prices and times that compute and database services report in a form of their own.

rule "aws_db_* | aws_rds_* | aws_docdb_* | aws_neptune_* | aws_redshift_* | aws_elasticache_* | aws_memorydb_*" {
  equivalent {
    attributes = [
      "*subnet_group_name",
      "*parameter_group_name",
      "option_group_name",
      "cluster_identifier",
      "db_cluster_identifier",
      "db_instance_identifier",
      "db_snapshot_identifier",
      "db_cluster_snapshot_identifier",
    ]
    overwritten = true
    when        = lower(value) == live
    reason      = "AWS stores this name in lower case, and accepts it in any."
  }
}

rule "aws_launch_configuration | aws_spot_fleet_request" {
  equivalent {
    attributes  = ["spot_price", "on_demand_max_total_price"]
    overwritten = true
    when        = tonumber(value) == tonumber(live)
    reason      = "It is the same price with another number of decimal places."
  }
}

rule "aws_launch_template" {
  equivalent {
    attributes  = ["instance_market_options.spot_options.max_price"]
    overwritten = true
    when        = tonumber(value) == tonumber(live)
    reason      = "It is the same price with another number of decimal places."
  }
}

rule "aws_ec2_fleet | aws_ec2_capacity_reservation | aws_spot_fleet_request | aws_spot_instance_request | aws_redshift_scheduled_action" {
  equivalent {
    attributes  = ["valid_from", "valid_until", "end_date", "start_time", "end_time"]
    overwritten = true
    when        = timecmp(value, live) == 0
    reason      = "It is the same instant, which AWS reports in UTC."
  }
}

rule "aws_instance | aws_launch_template" {
  equivalent {
    attributes  = ["instance_market_options.spot_options.valid_until"]
    overwritten = true
    when        = timecmp(value, live) == 0
    reason      = "It is the same instant, which AWS reports in UTC."
  }
}
