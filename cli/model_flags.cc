#include "cli/model_flags.h"

#include "common/utf8.h"

namespace diorama::cli {

Parameter LibrariesFlag() {
  return {"--libraries", "LIST",
          "Whose models to use, best first: see `diorama assets libraries`; local by default"};
}

Parameter LicencesFlag() {
  return {"--licences", "LIST", "Use only models under these, like CC0,MIT; any by default"};
}

void ApplyModelFlags(const Arguments& arguments, v1::ModelFilter& filter) {
  if (arguments.Has("--libraries")) filter.clear_libraries();
  for (const std::string& name : arguments.List("--libraries"))
    filter.add_libraries(DecodeText(name));
  if (arguments.Has("--licences")) filter.clear_licences();
  for (const std::string& name : arguments.List("--licences"))
    filter.add_licences(DecodeText(name));
}

}  // namespace diorama::cli
