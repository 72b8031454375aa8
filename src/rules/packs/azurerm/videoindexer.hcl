rule "azurerm_video_indexer_account" { examined = true }
