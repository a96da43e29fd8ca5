# Publishes the images, the chart and the npm package of a tag such as v0.3.0. CONTRIBUTING.md names what it needs.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

env:
  REGISTRY_PATH: ${{ vars.REGISTRY }}/${{ vars.REGISTRY_NAMESPACE }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          # The upgrade check builds earlier releases.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Compare the tag with the versions
        run: |
          test "v$(jq -r .version package.json)" = "$GITHUB_REF_NAME"
          test "v$(yq .version charts/safelight/Chart.yaml)" = "$GITHUB_REF_NAME"
          test "v$(yq .appVersion charts/safelight/Chart.yaml)" = "$GITHUB_REF_NAME"
      # The checks build and run containers, which needs root.
      - run: sudo --preserve-env env "PATH=$PATH" .ci/run

  images:
    needs: check
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        include:
          - { file: Dockerfile, suffix: '' }
          - { file: Dockerfile.cuda, suffix: -cuda }
    steps:
      - uses: actions/checkout@v6
      - uses: docker/login-action@v4
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ vars.REGISTRY_USER }}
          password: ${{ secrets.REGISTRY_PASSWORD }}
      - name: Build, try and push the image
        env:
          FILE: ${{ matrix.file }}
          SUFFIX: ${{ matrix.suffix }}
        run: |
          image="$REGISTRY_PATH/safelight:${GITHUB_REF_NAME#v}$SUFFIX"
          docker build -f "docker/$FILE" -t "$image" .
          docker run --rm "$image" node bin/safelight.js --version
          docker push "$image"

  publish:
    needs: images
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: azure/setup-helm@v5.0.0
      - uses: docker/login-action@v4
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ vars.REGISTRY_USER }}
          password: ${{ secrets.REGISTRY_PASSWORD }}
      - run: npm pack --pack-destination "$RUNNER_TEMP"
      - name: Push the chart, pointing at these images
        run: |
          yq -i '.image.repository = strenv(REGISTRY_PATH) + "/safelight" | .image.architecture = "amd64"' charts/safelight/values.yaml
          helm package charts/safelight
          helm push safelight-*.tgz "oci://$REGISTRY_PATH/charts"
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          install="helm install safelight oci://$REGISTRY_PATH/charts/safelight --version ${GITHUB_REF_NAME#v} -n media --create-namespace"
          gh release create "$GITHUB_REF_NAME" --generate-notes --notes "Install it with \`$install\`." \
            "$RUNNER_TEMP"/safelight-*.tgz crds/mediapipelines.yaml
