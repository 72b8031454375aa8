# Types whose Read reports only a part of an argument, so that the plan can agree where AWS does not.

rule "aws_inspector2_enabler" {
  unchecked {
    attributes  = ["resource_types"]
    even_if_set = true
    when        = length(config.account_ids) > 1
    reason      = "The provider reports the scan types of only one of the accounts."
  }
}

rule "aws_lakeformation_resource_lf_tag | aws_lakeformation_resource_lf_tags" {
  unchecked {
    attributes  = ["lf_tag"]
    even_if_set = true
    when        = anytrue([for table in config.table_with_columns : try(length(table.column_names), 0) != 1])
    reason      = "The provider reports the tags of only the first of the columns."
  }
}

rule "aws_quicksight_analysis | aws_quicksight_dashboard | aws_quicksight_template" {
  unchecked {
    attributes = [
      "definition.sheets.visuals.bar_chart_visual.chart_configuration.small_multiples_options.panel_configuration.gutter_visibility",
      "definition.sheets.visuals.geospatial_map_visual.chart_configuration.point_style_options.selected_point_style",
      "definition.sheets.visuals.line_chart_visual.chart_configuration.small_multiples_options.panel_configuration.gutter_visibility",
      "definition.sheets.visuals.pie_chart_visual.chart_configuration.small_multiples_options.panel_configuration.gutter_visibility",
    ]
    reason = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_securitylake_aws_log_source" {
  unchecked {
    attributes  = ["source"]
    even_if_set = true
    when        = length(object.source[0].accounts) > 1 && length(object.source[0].regions) > 1
    reason      = "The provider lists accounts and regions apart, so an account may lack the source in one of the regions."
  }
}

rule "aws_ssmcontacts_rotation" {
  unchecked {
    attributes  = ["recurrence.shift_coverages.coverage_times.start.minute_of_hour"]
    even_if_set = true
    reason      = "The provider reports the minute at which the shift ends as the one at which it starts."
  }
}
