apiVersion: v2
name: plaudit
description: A self-hosted likes service. It uses your Redis and MySQL.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
