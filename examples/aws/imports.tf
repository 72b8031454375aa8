import {
  to = aws_iam_user.deploy
  id = "shop-deploy"
}

import {
  to = aws_ecr_repository.web
  id = "shop-web"
}

import {
  to = aws_cloudwatch_log_group.audit
  id = "/shop/audit"
}

import {
  to = aws_key_pair.deploy
  id = "shop-deploy"
}
