rule "azurerm_servicebus_namespace" { examined = true }

rule "azurerm_servicebus_namespace_authorization_rule" {
  id       = "${config.namespace_id}/authorizationRules/${config.name}"
  examined = true
}

rule "azurerm_servicebus_namespace_customer_managed_key" { examined = true }

rule "azurerm_servicebus_namespace_disaster_recovery_config" {
  id = "${config.primary_namespace_id}/disasterRecoveryConfigs/${config.name}"
}

rule "azurerm_servicebus_queue" {
  id       = "${config.namespace_id}/queues/${config.name}"
  examined = true
}

rule "azurerm_servicebus_queue_authorization_rule" {
  id       = "${config.queue_id}/authorizationRules/${config.name}"
  examined = true
}

rule "azurerm_servicebus_subscription" {
  id       = "${config.topic_id}/subscriptions/${config.name}"
  examined = true
}

rule "azurerm_servicebus_subscription_rule" { examined = true }

rule "azurerm_servicebus_topic" {
  id       = "${config.namespace_id}/topics/${config.name}"
  examined = true
}

rule "azurerm_servicebus_topic_authorization_rule" { examined = true }
