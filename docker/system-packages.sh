#!/bin/sh
# The system packages of both images.
set -eu
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
  ca-certificates tini libjemalloc2 ffmpeg poppler-utils poppler-data perl \
  tesseract-ocr tesseract-ocr-rus tesseract-ocr-ukr tesseract-ocr-ell tesseract-ocr-ara tesseract-ocr-fas \
  tesseract-ocr-heb tesseract-ocr-kor tesseract-ocr-tha tesseract-ocr-hin \
  libreoffice-writer-nogui libreoffice-calc-nogui libreoffice-impress-nogui \
  fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-noto-mono fonts-croscore fonts-dejavu-core
apt-get clean
rm -rf /var/lib/apt/lists/*
