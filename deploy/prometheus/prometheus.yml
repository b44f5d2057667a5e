global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  # The rules and the dashboard go by this name.
  - job_name: pig
    static_configs:
      - targets: ["pig1:9100", "pig2:9100"]
