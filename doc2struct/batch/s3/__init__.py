"""Inputs and shards on S3."""
