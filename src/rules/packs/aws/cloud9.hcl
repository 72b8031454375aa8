rule "aws_cloud9_environment_ec2" {
  assumed {
    attributes = ["automatic_stop_time_minutes", "image_id", "instance_type", "subnet_id"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}
