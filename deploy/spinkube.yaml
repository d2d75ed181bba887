# Not run: this has not been applied to a cluster yet. See docs/hosts.md.
#
#   libretranslate-mcp export app
#   spin registry push --from app/spin.toml registry.example.com/libretranslate-mcp:0.1.0
#   kubectl create secret generic libretranslate-mcp --from-literal=auth-token="$(openssl rand -hex 32)"
#   kubectl apply -f deploy/spinkube.yaml
apiVersion: core.spinkube.dev/v1alpha1
kind: SpinApp
metadata:
  name: libretranslate-mcp
spec:
  image: registry.example.com/libretranslate-mcp:0.1.0
  executor: containerd-shim-spin
  # The server keeps no session, so any replica can answer any request.
  replicas: 3
  variables:
    - name: libretranslate_url
      value: http://libretranslate:5000
    # The allow list: the URL's scheme, host and port, with no path.
    - name: libretranslate_origin
      value: http://libretranslate:5000
    - name: auth_token
      valueFrom:
        secretKeyRef:
          name: libretranslate-mcp
          key: auth-token
    - name: libretranslate_api_key
      valueFrom:
        secretKeyRef:
          name: libretranslate-mcp
          key: libretranslate-api-key
          optional: true
  checks:
    readiness:
      httpGet:
        path: /ready
      timeoutSeconds: 5
    liveness:
      httpGet:
        path: /health
  resources:
    requests:
      cpu: 100m
      memory: 128Mi
    limits:
      memory: 1Gi
