// The flags that say where models come from.
#pragma once

#include "cli/command.h"
#include "diorama/v1/model.pb.h"

namespace diorama::cli {

Parameter LibrariesFlag();
Parameter LicencesFlag();

// Sets --libraries and --licences, where they are given.
void ApplyModelFlags(const Arguments& arguments, v1::ModelFilter& filter);

}  // namespace diorama::cli
