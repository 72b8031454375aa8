# Types whose Read was compared with their schema by the audit, with no line left. See docs/packs/aws.md.
# The types of the most used services are marked in those services' own files.

rule "aws_accessanalyzer_archive_rule" { examined = true }

rule "aws_account_alternate_contact | aws_account_primary_contact | aws_account_region" { examined = true }

rule "aws_prometheus_alert_manager_definition | aws_prometheus_rule_group_namespace | aws_prometheus_workspace" { examined = true }

rule "aws_amplify_backend_environment | aws_amplify_branch | aws_amplify_webhook" { examined = true }

rule "aws_appconfig_application | aws_appconfig_configuration_profile | aws_appconfig_deployment" { examined = true }
rule "aws_appconfig_deployment_strategy | aws_appconfig_extension | aws_appconfig_extension_association" { examined = true }
rule "aws_appconfig_hosted_configuration_version" { examined = true }

rule "aws_appintegrations_data_integration | aws_appintegrations_event_integration" { examined = true }

rule "aws_applicationinsights_application" { examined = true }

rule "aws_appmesh_gateway_route | aws_appmesh_route | aws_appmesh_virtual_gateway | aws_appmesh_virtual_node" { examined = true }
rule "aws_appmesh_virtual_router | aws_appmesh_virtual_service" { examined = true }

rule "aws_apprunner_auto_scaling_configuration_version | aws_apprunner_connection" { examined = true }
rule "aws_apprunner_custom_domain_association | aws_apprunner_observability_configuration | aws_apprunner_service" { examined = true }
rule "aws_apprunner_vpc_connector | aws_apprunner_vpc_ingress_connection" { examined = true }

rule "aws_appstream_fleet | aws_appstream_fleet_stack_association | aws_appstream_image_builder" { examined = true }
rule "aws_appstream_stack | aws_appstream_user | aws_appstream_user_stack_association" { examined = true }

rule "aws_appsync_api_cache | aws_appsync_api_key | aws_appsync_datasource | aws_appsync_domain_name" { examined = true }
rule "aws_appsync_domain_name_api_association | aws_appsync_function | aws_appsync_resolver | aws_appsync_type" { examined = true }

rule "aws_athena_data_catalog | aws_athena_named_query | aws_athena_prepared_statement" { examined = true }

rule "aws_autoscalingplans_scaling_plan" { examined = true }

rule "aws_backup_framework | aws_backup_global_settings | aws_backup_region_settings | aws_backup_report_plan" { examined = true }
rule "aws_backup_selection | aws_backup_vault | aws_backup_vault_lock_configuration" { examined = true }
rule "aws_backup_vault_notifications | aws_backup_vault_policy" { examined = true }

rule "aws_batch_scheduling_policy" { examined = true }

rule "aws_budgets_budget_action" { examined = true }

rule "aws_ce_anomaly_monitor | aws_ce_anomaly_subscription | aws_ce_cost_allocation_tag" { examined = true }

rule "aws_chime_voice_connector | aws_chime_voice_connector_group | aws_chime_voice_connector_logging" { examined = true }
rule "aws_chime_voice_connector_origination | aws_chime_voice_connector_streaming" { examined = true }
rule "aws_chime_voice_connector_termination | aws_chime_voice_connector_termination_credentials" { examined = true }

rule "aws_chimesdkmediapipelines_media_insights_pipeline_configuration" { examined = true }

rule "aws_chimesdkvoice_global_settings | aws_chimesdkvoice_sip_media_application | aws_chimesdkvoice_sip_rule" { examined = true }
rule "aws_chimesdkvoice_voice_profile_domain" { examined = true }

rule "aws_cleanrooms_collaboration | aws_cleanrooms_configured_table" { examined = true }

rule "aws_cloud9_environment_ec2 | aws_cloud9_environment_membership" { examined = true }

rule "aws_cloudhsm_v2_cluster | aws_cloudhsm_v2_hsm" { examined = true }

rule "aws_cloudsearch_domain | aws_cloudsearch_domain_service_access_policy" { examined = true }

rule "aws_codeartifact_domain | aws_codeartifact_domain_permissions_policy | aws_codeartifact_repository" { examined = true }
rule "aws_codeartifact_repository_permissions_policy" { examined = true }

rule "aws_codebuild_report_group | aws_codebuild_resource_policy | aws_codebuild_source_credential" { examined = true }

rule "aws_codecatalyst_dev_environment | aws_codecatalyst_project | aws_codecatalyst_source_repository" { examined = true }

rule "aws_codecommit_approval_rule_template | aws_codecommit_approval_rule_template_association" { examined = true }
rule "aws_codecommit_repository" { examined = true }

rule "aws_codepipeline_custom_action_type | aws_codepipeline_webhook" { examined = true }

rule "aws_codestarconnections_connection | aws_codestarconnections_host" { examined = true }

rule "aws_codestarnotifications_notification_rule" { examined = true }

rule "aws_comprehend_document_classifier | aws_comprehend_entity_recognizer" { examined = true }

rule "aws_config_aggregate_authorization | aws_config_config_rule | aws_config_configuration_aggregator" { examined = true }
rule "aws_config_configuration_recorder | aws_config_configuration_recorder_status | aws_config_conformance_pack" { examined = true }
rule "aws_config_delivery_channel | aws_config_organization_conformance_pack" { examined = true }
rule "aws_config_organization_custom_policy_rule | aws_config_organization_custom_rule" { examined = true }
rule "aws_config_organization_managed_rule | aws_config_remediation_configuration" { examined = true }

rule "aws_connect_bot_association | aws_connect_contact_flow | aws_connect_contact_flow_module" { examined = true }
rule "aws_connect_hours_of_operation | aws_connect_instance_storage_config" { examined = true }
rule "aws_connect_lambda_function_association | aws_connect_phone_number | aws_connect_queue" { examined = true }
rule "aws_connect_quick_connect | aws_connect_security_profile | aws_connect_user_hierarchy_group" { examined = true }
rule "aws_connect_user_hierarchy_structure | aws_connect_vocabulary" { examined = true }

rule "aws_controltower_landing_zone" { examined = true }

rule "aws_cur_report_definition" { examined = true }

rule "aws_customerprofiles_domain" { examined = true }

rule "aws_dataexchange_data_set | aws_dataexchange_revision" { examined = true }

rule "aws_datapipeline_pipeline | aws_datapipeline_pipeline_definition" { examined = true }

rule "aws_datasync_agent | aws_datasync_location_azure_blob | aws_datasync_location_efs" { examined = true }
rule "aws_datasync_location_fsx_lustre_file_system | aws_datasync_location_fsx_ontap_file_system" { examined = true }
rule "aws_datasync_location_fsx_openzfs_file_system | aws_datasync_location_fsx_windows_file_system" { examined = true }
rule "aws_datasync_location_hdfs | aws_datasync_location_nfs | aws_datasync_location_object_storage" { examined = true }
rule "aws_datasync_location_s3 | aws_datasync_location_smb" { examined = true }

rule "aws_dax_cluster | aws_dax_parameter_group | aws_dax_subnet_group" { examined = true }

rule "aws_codedeploy_app | aws_codedeploy_deployment_group" { examined = true }

rule "aws_detective_graph | aws_detective_invitation_accepter | aws_detective_member" { examined = true }
rule "aws_detective_organization_admin_account | aws_detective_organization_configuration" { examined = true }

rule "aws_devicefarm_device_pool | aws_devicefarm_instance_profile | aws_devicefarm_network_profile" { examined = true }
rule "aws_devicefarm_project | aws_devicefarm_test_grid_project | aws_devicefarm_upload" { examined = true }

rule "aws_dx_connection | aws_dx_gateway | aws_dx_gateway_association_proposal" { examined = true }
rule "aws_dx_hosted_private_virtual_interface | aws_dx_hosted_private_virtual_interface_accepter" { examined = true }
rule "aws_dx_hosted_public_virtual_interface | aws_dx_hosted_public_virtual_interface_accepter" { examined = true }
rule "aws_dx_hosted_transit_virtual_interface | aws_dx_hosted_transit_virtual_interface_accepter | aws_dx_lag" { examined = true }
rule "aws_dx_private_virtual_interface | aws_dx_public_virtual_interface | aws_dx_transit_virtual_interface" { examined = true }

rule "aws_dms_certificate | aws_dms_event_subscription | aws_dms_replication_config" { examined = true }
rule "aws_dms_replication_subnet_group | aws_dms_replication_task | aws_dms_s3_endpoint" { examined = true }

rule "aws_directory_service_conditional_forwarder | aws_directory_service_directory" { examined = true }
rule "aws_directory_service_log_subscription | aws_directory_service_radius_settings" { examined = true }
rule "aws_directory_service_region | aws_directory_service_shared_directory" { examined = true }
rule "aws_directory_service_shared_directory_accepter" { examined = true }

rule "aws_elastic_beanstalk_application | aws_elastic_beanstalk_environment" { examined = true }

rule "aws_elasticsearch_domain | aws_elasticsearch_domain_saml_options | aws_elasticsearch_vpc_endpoint" { examined = true }

rule "aws_elastictranscoder_pipeline | aws_elastictranscoder_preset" { examined = true }

rule "aws_emr_block_public_access_configuration | aws_emr_cluster | aws_emr_managed_scaling_policy" { examined = true }
rule "aws_emr_security_configuration | aws_emr_studio | aws_emr_studio_session_mapping" { examined = true }

rule "aws_emrcontainers_job_template | aws_emrcontainers_virtual_cluster" { examined = true }

rule "aws_evidently_feature | aws_evidently_launch | aws_evidently_project | aws_evidently_segment" { examined = true }

rule "aws_finspace_kx_cluster | aws_finspace_kx_database | aws_finspace_kx_dataview | aws_finspace_kx_environment" { examined = true }
rule "aws_finspace_kx_scaling_group | aws_finspace_kx_user | aws_finspace_kx_volume" { examined = true }

rule "aws_fms_admin_account" { examined = true }

rule "aws_fsx_backup | aws_fsx_data_repository_association | aws_fsx_file_cache | aws_fsx_ontap_file_system" { examined = true }
rule "aws_fsx_ontap_storage_virtual_machine | aws_fsx_openzfs_snapshot | aws_fsx_openzfs_volume" { examined = true }

rule "aws_gamelift_alias | aws_gamelift_build | aws_gamelift_fleet | aws_gamelift_game_server_group" { examined = true }
rule "aws_gamelift_game_session_queue | aws_gamelift_script" { examined = true }

rule "aws_glacier_vault | aws_glacier_vault_lock" { examined = true }

rule "aws_globalaccelerator_accelerator | aws_globalaccelerator_custom_routing_accelerator" { examined = true }
rule "aws_globalaccelerator_custom_routing_endpoint_group | aws_globalaccelerator_custom_routing_listener" { examined = true }
rule "aws_globalaccelerator_listener" { examined = true }

rule "aws_glue_catalog_database | aws_glue_classifier | aws_glue_crawler" { examined = true }
rule "aws_glue_data_catalog_encryption_settings | aws_glue_data_quality_ruleset | aws_glue_dev_endpoint" { examined = true }
rule "aws_glue_ml_transform | aws_glue_partition_index | aws_glue_registry | aws_glue_resource_policy" { examined = true }
rule "aws_glue_schema | aws_glue_security_configuration | aws_glue_trigger | aws_glue_user_defined_function" { examined = true }
rule "aws_glue_workflow" { examined = true }

rule "aws_grafana_license_association | aws_grafana_workspace | aws_grafana_workspace_saml_configuration" { examined = true }

rule "aws_guardduty_detector | aws_guardduty_invite_accepter | aws_guardduty_ipset | aws_guardduty_member" { examined = true }
rule "aws_guardduty_organization_admin_account | aws_guardduty_organization_configuration" { examined = true }
rule "aws_guardduty_publishing_destination | aws_guardduty_threatintelset" { examined = true }

rule "aws_identitystore_group | aws_identitystore_group_membership | aws_identitystore_user" { examined = true }

rule "aws_imagebuilder_component | aws_imagebuilder_container_recipe | aws_imagebuilder_image_recipe" { examined = true }
rule "aws_imagebuilder_workflow" { examined = true }

rule "aws_inspector_assessment_target | aws_inspector_assessment_template" { examined = true }

rule "aws_inspector2_delegated_admin_account | aws_inspector2_member_association" { examined = true }

rule "aws_internetmonitor_monitor" { examined = true }

rule "aws_iot_authorizer | aws_iot_domain_configuration | aws_iot_event_configurations" { examined = true }
rule "aws_iot_indexing_configuration | aws_iot_policy | aws_iot_provisioning_template | aws_iot_role_alias" { examined = true }
rule "aws_iot_thing | aws_iot_thing_group | aws_iot_thing_group_membership | aws_iot_topic_rule_destination" { examined = true }

rule "aws_ivs_channel | aws_ivs_playback_key_pair | aws_ivs_recording_configuration" { examined = true }

rule "aws_ivschat_logging_configuration | aws_ivschat_room" { examined = true }

rule "aws_msk_cluster_policy | aws_msk_configuration | aws_msk_scram_secret_association" { examined = true }
rule "aws_msk_serverless_cluster | aws_msk_vpc_connection" { examined = true }

rule "aws_mskconnect_connector | aws_mskconnect_custom_plugin | aws_mskconnect_worker_configuration" { examined = true }

rule "aws_kendra_experience | aws_kendra_faq | aws_kendra_index | aws_kendra_query_suggestions_block_list" { examined = true }
rule "aws_kendra_thesaurus" { examined = true }

rule "aws_keyspaces_table" { examined = true }

rule "aws_kinesisanalyticsv2_application_snapshot" { examined = true }

rule "aws_lakeformation_data_lake_settings | aws_lakeformation_lf_tag" { examined = true }

rule "aws_licensemanager_association | aws_licensemanager_grant | aws_licensemanager_grant_accepter" { examined = true }
rule "aws_licensemanager_license_configuration" { examined = true }

rule "aws_lightsail_bucket | aws_lightsail_bucket_resource_access | aws_lightsail_certificate" { examined = true }
rule "aws_lightsail_container_service | aws_lightsail_container_service_deployment_version" { examined = true }
rule "aws_lightsail_database | aws_lightsail_disk | aws_lightsail_disk_attachment | aws_lightsail_distribution" { examined = true }
rule "aws_lightsail_domain_entry | aws_lightsail_instance | aws_lightsail_lb | aws_lightsail_lb_attachment" { examined = true }
rule "aws_lightsail_lb_certificate | aws_lightsail_lb_certificate_attachment" { examined = true }
rule "aws_lightsail_lb_https_redirection_policy | aws_lightsail_lb_stickiness_policy" { examined = true }

rule "aws_location_geofence_collection | aws_location_map | aws_location_place_index" { examined = true }
rule "aws_location_route_calculator | aws_location_tracker | aws_location_tracker_association" { examined = true }

rule "aws_macie2_account | aws_macie2_classification_export_configuration | aws_macie2_classification_job" { examined = true }
rule "aws_macie2_custom_data_identifier | aws_macie2_findings_filter | aws_macie2_invitation_accepter" { examined = true }
rule "aws_macie2_member | aws_macie2_organization_admin_account" { examined = true }

rule "aws_media_convert_queue" { examined = true }

rule "aws_medialive_input | aws_medialive_input_security_group | aws_medialive_multiplex" { examined = true }

rule "aws_media_package_channel" { examined = true }

rule "aws_media_store_container | aws_media_store_container_policy" { examined = true }

rule "aws_mq_broker" { examined = true }

rule "aws_mwaa_environment" { examined = true }

rule "aws_networkfirewall_logging_configuration | aws_networkfirewall_resource_policy" { examined = true }
rule "aws_networkfirewall_rule_group" { examined = true }

rule "aws_networkmanager_connect_attachment | aws_networkmanager_connect_peer | aws_networkmanager_connection" { examined = true }
rule "aws_networkmanager_core_network_policy_attachment | aws_networkmanager_customer_gateway_association" { examined = true }
rule "aws_networkmanager_device | aws_networkmanager_global_network | aws_networkmanager_link" { examined = true }
rule "aws_networkmanager_link_association | aws_networkmanager_site" { examined = true }
rule "aws_networkmanager_site_to_site_vpn_attachment | aws_networkmanager_transit_gateway_connect_peer_association" { examined = true }
rule "aws_networkmanager_transit_gateway_peering | aws_networkmanager_transit_gateway_registration" { examined = true }
rule "aws_networkmanager_transit_gateway_route_table_attachment" { examined = true }

rule "aws_oam_sink | aws_oam_sink_policy" { examined = true }

rule "aws_opensearch_inbound_connection_accepter | aws_opensearch_outbound_connection | aws_opensearch_package" { examined = true }
rule "aws_opensearch_package_association | aws_opensearch_vpc_endpoint" { examined = true }

rule "aws_organizations_account | aws_organizations_delegated_administrator" { examined = true }
rule "aws_organizations_organizational_unit | aws_organizations_policy | aws_organizations_policy_attachment" { examined = true }
rule "aws_organizations_resource_policy" { examined = true }

rule "aws_pinpoint_adm_channel | aws_pinpoint_apns_channel | aws_pinpoint_apns_sandbox_channel" { examined = true }
rule "aws_pinpoint_apns_voip_channel | aws_pinpoint_apns_voip_sandbox_channel | aws_pinpoint_app" { examined = true }
rule "aws_pinpoint_baidu_channel | aws_pinpoint_email_channel | aws_pinpoint_event_stream" { examined = true }
rule "aws_pinpoint_sms_channel" { examined = true }

rule "aws_qldb_ledger" { examined = true }

rule "aws_quicksight_data_set | aws_quicksight_folder | aws_quicksight_group | aws_quicksight_group_membership" { examined = true }
rule "aws_quicksight_theme" { examined = true }

rule "aws_ram_principal_association | aws_ram_resource_association | aws_ram_resource_share_accepter" { examined = true }
rule "aws_ram_sharing_with_organization" { examined = true }

rule "aws_redshiftdata_statement" { examined = true }

rule "aws_resourcegroups_group" { examined = true }

rule "aws_rolesanywhere_profile" { examined = true }

rule "aws_route53domains_registered_domain" { examined = true }

rule "aws_route53recoverycontrolconfig_cluster | aws_route53recoverycontrolconfig_control_panel" { examined = true }
rule "aws_route53recoverycontrolconfig_routing_control | aws_route53recoverycontrolconfig_safety_rule" { examined = true }

rule "aws_route53recoveryreadiness_cell | aws_route53recoveryreadiness_readiness_check" { examined = true }
rule "aws_route53recoveryreadiness_recovery_group | aws_route53recoveryreadiness_resource_set" { examined = true }

rule "aws_rum_app_monitor | aws_rum_metrics_destination" { examined = true }

rule "aws_s3control_bucket | aws_s3control_bucket_lifecycle_configuration | aws_s3control_bucket_policy" { examined = true }
rule "aws_s3control_multi_region_access_point | aws_s3control_multi_region_access_point_policy" { examined = true }
rule "aws_s3control_object_lambda_access_point | aws_s3control_object_lambda_access_point_policy" { examined = true }

rule "aws_sagemaker_app | aws_sagemaker_code_repository | aws_sagemaker_data_quality_job_definition" { examined = true }
rule "aws_sagemaker_device | aws_sagemaker_device_fleet | aws_sagemaker_endpoint | aws_sagemaker_flow_definition" { examined = true }
rule "aws_sagemaker_human_task_ui | aws_sagemaker_image | aws_sagemaker_image_version" { examined = true }
rule "aws_sagemaker_model_package_group | aws_sagemaker_model_package_group_policy" { examined = true }
rule "aws_sagemaker_notebook_instance | aws_sagemaker_notebook_instance_lifecycle_configuration" { examined = true }
rule "aws_sagemaker_pipeline | aws_sagemaker_project | aws_sagemaker_servicecatalog_portfolio_status" { examined = true }
rule "aws_sagemaker_studio_lifecycle_config" { examined = true }

rule "aws_scheduler_schedule | aws_scheduler_schedule_group" { examined = true }

rule "aws_schemas_discoverer | aws_schemas_registry | aws_schemas_registry_policy | aws_schemas_schema" { examined = true }

rule "aws_securityhub_account | aws_securityhub_action_target | aws_securityhub_configuration_policy" { examined = true }
rule "aws_securityhub_configuration_policy_association | aws_securityhub_finding_aggregator" { examined = true }
rule "aws_securityhub_invite_accepter | aws_securityhub_member | aws_securityhub_organization_admin_account" { examined = true }
rule "aws_securityhub_organization_configuration | aws_securityhub_product_subscription" { examined = true }
rule "aws_securityhub_standards_subscription" { examined = true }

rule "aws_serverlessapplicationrepository_cloudformation_stack" { examined = true }

rule "aws_servicecatalog_budget_resource_association | aws_servicecatalog_constraint" { examined = true }
rule "aws_servicecatalog_portfolio | aws_servicecatalog_portfolio_share" { examined = true }
rule "aws_servicecatalog_principal_portfolio_association | aws_servicecatalog_product_portfolio_association" { examined = true }
rule "aws_servicecatalog_provisioned_product | aws_servicecatalog_provisioning_artifact" { examined = true }
rule "aws_servicecatalog_service_action | aws_servicecatalog_tag_option" { examined = true }
rule "aws_servicecatalog_tag_option_resource_association" { examined = true }

rule "aws_service_discovery_http_namespace | aws_service_discovery_public_dns_namespace" { examined = true }
rule "aws_service_discovery_service" { examined = true }

rule "aws_servicequotas_service_quota" { examined = true }

rule "aws_ses_active_receipt_rule_set | aws_ses_configuration_set | aws_ses_domain_dkim | aws_ses_domain_identity" { examined = true }
rule "aws_ses_domain_mail_from | aws_ses_email_identity | aws_ses_event_destination" { examined = true }
rule "aws_ses_identity_notification_topic | aws_ses_identity_policy | aws_ses_receipt_filter" { examined = true }
rule "aws_ses_receipt_rule_set | aws_ses_template" { examined = true }

rule "aws_sesv2_account_vdm_attributes | aws_sesv2_contact_list | aws_sesv2_dedicated_ip_assignment" { examined = true }
rule "aws_sesv2_dedicated_ip_pool | aws_sesv2_email_identity | aws_sesv2_email_identity_feedback_attributes" { examined = true }
rule "aws_sesv2_email_identity_mail_from_attributes | aws_sesv2_email_identity_policy" { examined = true }

rule "aws_shield_protection | aws_shield_protection_group" { examined = true }

rule "aws_signer_signing_job | aws_signer_signing_profile" { examined = true }

rule "aws_ssmcontacts_contact | aws_ssmcontacts_contact_channel | aws_ssmcontacts_plan" { examined = true }

rule "aws_ssmincidents_response_plan" { examined = true }

rule "aws_ssoadmin_account_assignment | aws_ssoadmin_customer_managed_policy_attachment" { examined = true }
rule "aws_ssoadmin_instance_access_control_attributes | aws_ssoadmin_managed_policy_attachment" { examined = true }
rule "aws_ssoadmin_permission_set | aws_ssoadmin_permission_set_inline_policy" { examined = true }
rule "aws_ssoadmin_permissions_boundary_attachment" { examined = true }

rule "aws_storagegateway_cache | aws_storagegateway_cached_iscsi_volume" { examined = true }
rule "aws_storagegateway_file_system_association | aws_storagegateway_gateway | aws_storagegateway_nfs_file_share" { examined = true }
rule "aws_storagegateway_smb_file_share | aws_storagegateway_stored_iscsi_volume | aws_storagegateway_tape_pool" { examined = true }
rule "aws_storagegateway_upload_buffer | aws_storagegateway_working_storage" { examined = true }

rule "aws_swf_domain" { examined = true }

rule "aws_synthetics_group | aws_synthetics_group_association" { examined = true }

rule "aws_timestreamwrite_database | aws_timestreamwrite_table" { examined = true }

rule "aws_transcribe_language_model | aws_transcribe_medical_vocabulary | aws_transcribe_vocabulary" { examined = true }
rule "aws_transcribe_vocabulary_filter" { examined = true }

rule "aws_transfer_access | aws_transfer_agreement | aws_transfer_certificate | aws_transfer_profile" { examined = true }
rule "aws_transfer_server | aws_transfer_ssh_key | aws_transfer_user | aws_transfer_workflow" { examined = true }

rule "aws_vpclattice_access_log_subscription | aws_vpclattice_auth_policy | aws_vpclattice_listener" { examined = true }
rule "aws_vpclattice_resource_policy | aws_vpclattice_service | aws_vpclattice_service_network" { examined = true }
rule "aws_vpclattice_service_network_service_association | aws_vpclattice_target_group" { examined = true }

rule "aws_waf_byte_match_set | aws_waf_geo_match_set | aws_waf_ipset | aws_waf_rate_based_rule" { examined = true }
rule "aws_waf_regex_match_set | aws_waf_regex_pattern_set | aws_waf_rule | aws_waf_rule_group" { examined = true }
rule "aws_waf_size_constraint_set | aws_waf_sql_injection_match_set | aws_waf_web_acl | aws_waf_xss_match_set" { examined = true }

rule "aws_wafregional_byte_match_set | aws_wafregional_geo_match_set | aws_wafregional_ipset" { examined = true }
rule "aws_wafregional_rate_based_rule | aws_wafregional_regex_match_set | aws_wafregional_regex_pattern_set" { examined = true }
rule "aws_wafregional_rule | aws_wafregional_rule_group | aws_wafregional_size_constraint_set" { examined = true }
rule "aws_wafregional_sql_injection_match_set | aws_wafregional_web_acl | aws_wafregional_web_acl_association" { examined = true }
rule "aws_wafregional_xss_match_set" { examined = true }

rule "aws_wafv2_web_acl_association | aws_wafv2_web_acl_logging_configuration" { examined = true }

rule "aws_workspaces_ip_group | aws_workspaces_workspace" { examined = true }

rule "aws_xray_encryption_config | aws_xray_group | aws_xray_sampling_rule" { examined = true }
