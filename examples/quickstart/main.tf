# The files under site/ exist already. `reconcile import` adopts them without touching them.

terraform {
  required_providers {
    files = { source = "reconcile/files" } # built in, so there is nothing to download
  }
}

import {
  to = files_directory.site
  id = "site"
}

resource "files_directory" "site" {
  path = "site"
}

import {
  to = files_file.index
  id = "site/index.html"
}

# Edit this content, or the file, and the plan shows an update.
resource "files_file" "index" {
  path    = "${files_directory.site.path}/index.html"
  content = "<h1>Hello</h1>\n"
}

import {
  to = files_file.robots
  id = "site/robots.txt"
}

# No file records `keep_on_destroy`, so a plain import would plan an update to set it.
resource "files_file" "robots" {
  path            = "${files_directory.site.path}/robots.txt"
  keep_on_destroy = true

  content = <<-TEXT
    User-agent: *
    Disallow:
  TEXT
}

import {
  to = files_file.guestbook
  id = "site/guestbook.txt"
}

# What the file first held cannot be read, so a plain import would plan to replace it.
resource "files_file" "guestbook" {
  path            = "${files_directory.site.path}/guestbook.txt"
  initial_content = "Guestbook\n"
}
