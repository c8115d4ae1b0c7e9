#include "reports/files/bundle.hpp"

#include "reports/formats/json.hpp"
#include "reports/formats/junit.hpp"
#include "reports/formats/markdown_report.hpp"
#include "reports/page/page.hpp"

namespace sandcheck::reports {

std::vector<OutputFile> report_files(const Findings& findings) {
  const auto [json, summary, junit, page] = report_names;
  std::vector<OutputFile> files;
  files.push_back({std::string(json), results_json(findings)});
  files.push_back({std::string(summary), summary_markdown(findings)});
  files.push_back({std::string(junit), junit_xml(test_cases(findings))});
  files.push_back({std::string(page), html_page(findings)});
  if (findings.receipt) {
    files.push_back({"receipt.json", files.front().text});
    files.push_back({"receipt.md", receipt_markdown(findings)});
  }
  return files;
}

}  // namespace sandcheck::reports
