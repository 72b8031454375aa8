rule "azurerm_stream_analytics_function_javascript_uda" {
  id = "${config.stream_analytics_job_id}/functions/${config.name}"
}

rule "azurerm_stream_analytics_job_schedule" {
  volatile {
    attributes = ["last_output_time"]
    reason     = "It advances while the job runs."
  }
}

rule "azurerm_stream_analytics_output_cosmosdb" {
  id = "${config.stream_analytics_job_id}/outputs/${config.name}"
}

rule "azurerm_stream_analytics_output_powerbi" {
  id = "${config.stream_analytics_job_id}/outputs/${config.name}"
}

rule "azurerm_stream_analytics_stream_input_eventhub_v2" {
  id = "${config.stream_analytics_job_id}/inputs/${config.name}"
}
