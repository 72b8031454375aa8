resource "aws_ecr_repository" "api" {
  name                 = "platform/api"
  image_tag_mutability = "IMMUTABLE"
  force_delete         = true

  image_scanning_configuration {
    scan_on_push = true
  }
}

resource "aws_ecr_lifecycle_policy" "api" {
  repository = aws_ecr_repository.api.name

  policy = <<-JSON
    {
      "rules": [{
        "rulePriority": 1,
        "description": "Keep the last 50 images",
        "selection": { "tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 50 },
        "action": { "type": "expire" }
      }]
    }
  JSON
}

resource "aws_ecs_cluster" "main" {
  name = "platform"

  setting {
    name  = "containerInsights"
    value = "enabled"
  }
}

resource "aws_ecs_task_definition" "api" {
  family                   = "api"
  network_mode             = "awsvpc"
  requires_compatibilities = ["FARGATE"]
  cpu                      = 256
  memory                   = 512
  skip_destroy             = true

  container_definitions = jsonencode([{
    name         = "api"
    image        = "${aws_ecr_repository.api.repository_url}:1.4.2"
    essential    = true
    portMappings = [{ containerPort = 8080 }]
    environment = [
      { name = "PORT", value = "8080" },
      { name = "LOG_LEVEL", value = "info" },
    ]
  }])
}

resource "aws_ecs_service" "api" {
  name                 = "api"
  cluster              = aws_ecs_cluster.main.id
  task_definition      = aws_ecs_task_definition.api.arn
  launch_type          = "FARGATE"
  desired_count        = 0
  force_new_deployment = true
  force_delete         = true

  network_configuration {
    subnets         = [aws_subnet.private.id]
    security_groups = [aws_vpc.main.default_security_group_id]
  }

  timeouts {
    update = "30m"
  }
}
