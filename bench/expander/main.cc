// usage: expander_bench [recall] [coverage] [speed] [--verbose]      (by default, all three)

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "bench/expander/sections.h"
#include "common/words.h"

namespace diorama::expander {

Environment Bench::Home(const char* name) const {
  Folders folders = FoldersFromEnvironment();
  folders.home = scratch / name;
  return EmbeddedEnvironment(folders);
}

}  // namespace diorama::expander

int main(int argc, char** argv) {
  namespace expander = diorama::expander;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  const expander::Bench bench = {
      std::filesystem::temp_directory_path() / absl::StrCat("diorama-expander-bench-", getpid()),
      reference == nullptr ? "" : reference, std::erase(arguments, "--verbose") > 0};
  absl::Status status;
  for (const auto& [name, measure] : {std::pair{"recall", &expander::MeasureRecall},
                                      std::pair{"coverage", &expander::MeasureCoverage},
                                      std::pair{"speed", &expander::MeasureSpeed}}) {
    if (arguments.empty() || diorama::HasName(arguments, name)) status.Update(measure(bench));
  }
  std::filesystem::remove_all(bench.scratch);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
