resource "aws_cloudwatch_event_rule" "orders" {
  name          = "order-placed"
  force_destroy = true

  event_pattern = <<-JSON
    {
      "source": ["platform.orders"],
      "detail-type": ["OrderPlaced"]
    }
  JSON
}

resource "aws_cloudwatch_event_target" "stream" {
  rule      = aws_cloudwatch_event_rule.orders.name
  target_id = "stream"
  arn       = aws_kinesis_stream.clicks.arn
  role_arn  = "arn:aws:iam::123456789012:role/events"
}

resource "aws_cloudwatch_event_connection" "courier" {
  name               = "courier"
  authorization_type = "API_KEY"

  auth_parameters {
    api_key {
      key   = "X-Api-Key"
      value = "not-a-real-courier-key"
    }
  }
}
