apiVersion: v2
name: safelight
description: A self-hosted, multi-tenant media backend, with an operator that sizes its worker pools
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.30.0-0"
keywords: [media, images, search]
