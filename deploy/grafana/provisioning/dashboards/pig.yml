apiVersion: 1
providers:
  - name: pig
    type: file
    options:
      path: /etc/grafana/dashboards
