module example.com/terraform-provider-acme

go 1.24
