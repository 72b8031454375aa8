resource "aws_kinesis_stream" "clicks" {
  name                      = "clicks"
  shard_count               = 1
  enforce_consumer_deletion = true
}

resource "aws_glue_catalog_database" "events" {
  name = "events"
}

resource "aws_glue_catalog_table" "clicks" {
  name          = "clicks"
  database_name = aws_glue_catalog_database.events.name
  table_type    = "EXTERNAL_TABLE"
  parameters    = { classification = "parquet" }

  storage_descriptor {
    location = "s3://platform-events/clicks/"

    columns {
      name = "url"
      type = "string"
    }
  }
}

resource "aws_athena_workgroup" "analysts" {
  name          = "analysts"
  force_destroy = true

  configuration {
    result_configuration {
      output_location = "s3://platform-events/results/"
    }
  }
}
