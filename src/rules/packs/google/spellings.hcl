# Spellings that hold across services. Those of one type are in the file of its service.

rule "google_*" {
  read {
    attributes = ["parent", "parameter", "secret_id", "crypto_key", "topic", "subscription", "repository"]
    when = (
      replace(value, "/^projects/[^/]+/", "") == replace(live, "/^projects/[^/]+/", "")
      && can(regex("^projects/[0-9]+(/|$)", value)) != can(regex("^projects/[0-9]+(/|$)", live))
    )
    witness "google_project" {
      project_id = split("/", can(regex("^projects/[0-9]+(/|$)", value)) ? live : value)[1]
    }
    confirm = contains([split("/", value)[1], split("/", live)[1]], witness.number)
    reason  = "It is the same object: one name has the ID of the project, and the other its number."
  }

  # Google Cloud writes a duration in seconds, with no decimals or with three, six or nine.
  equivalent {
    attributes = [
      "access_settings.reauth_settings.max_age",
      "advanced_settings.speech_settings.no_speech_timeout",
      "alert_strategy.notification_rate_limit.period",
      "attempt_deadline",
      "automated_backup_config.retention",
      "automated_backup_policy.backup_window",
      "automated_backup_policy.time_based_retention.retention_period",
      "automatic_scaling.max_pending_latency",
      "automatic_scaling.min_pending_latency",
      "backup_schedule.rpo_config.exclusion_windows.duration",
      "basic_scaling.idle_timeout",
      "build.queue_ttl",
      "cloud_storage_config.max_duration",
      "cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings.node_pool_soak_duration",
      "cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings.standard_rollout_policy.batch_soak_duration",
      "create_notebook_execution_job_request.notebook_execution_job.execution_timeout",
      "default_consent_ttl",
      "deployment.cloud_build_options.cloud_build_timeout",
      "destination_config.bigquery_destination_config.data_freshness",
      "destination_config.gcs_destination_config.file_rotation_interval",
      "destroy_scheduled_duration",
      "duration",
      "execution_spec.max_job_execution_lifetime",
      "handlers.static_files.expiration",
      "idle_timeout",
      "knowledge_connector_settings.trigger_fulfillment.advanced_settings.dtmf_settings.endpointing_timeout_duration",
      "knowledge_connector_settings.trigger_fulfillment.advanced_settings.dtmf_settings.interdigit_timeout_duration",
      "knowledge_connector_settings.trigger_fulfillment.advanced_settings.speech_settings.no_speech_timeout",
      "lifetime",
      "maintenance_policy.weekly_maintenance_window.duration",
      "message_retention_duration",
      "retention",
      "retention_config.period",
      "retention_duration",
      "retry_config.max_backoff_duration",
      "retry_config.max_retry_duration",
      "retry_config.min_backoff_duration",
      "rotation.rotation_period",
      "rotation_period",
      "routing.path_matcher.route_rule.route_action.cdn_policy.add_signatures.token_ttl",
      "routing.path_matcher.route_rule.route_action.cdn_policy.client_ttl",
      "routing.path_matcher.route_rule.route_action.cdn_policy.default_ttl",
      "routing.path_matcher.route_rule.route_action.cdn_policy.max_ttl",
      "routing.path_matcher.route_rule.route_action.cors_policy.max_age",
      "rules.action.idle_timeout",
      "rules.action.retry_policy.per_try_timeout",
      "rules.advance_rollout_rule.wait",
      "rules.promote_release_rule.wait",
      "rules.repair_rollout_rule.repair_phases.retry.wait",
      "running_timeout",
      "schedule.repeat_interval",
      "session_duration",
      "settings.sql_server_audit_config.retention_interval",
      "settings.sql_server_audit_config.upload_interval",
      "task_restart_policy.maximum_backoff",
      "task_restart_policy.minimum_backoff",
      "template.encryption_key_shutdown_duration",
      "template.template.timeout",
      "template.timeout",
      "token_ttl",
      "triggers.schedule.recurrence_period_duration",
      "version_destroy_ttl",
    ]
    when        = tonumber(regex("^(.+)s$", value)[0]) == tonumber(regex("^(.+)s$", live)[0])
    overwritten = true
    reason      = "It is the same duration."
  }
}

rule "google_bigquery_*" {
  equivalent {
    attributes = ["location"]
    when       = lower(value) == lower(live)
    reason     = "BigQuery ignores case in the name of a location."
  }
}
