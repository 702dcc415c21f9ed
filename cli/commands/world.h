#pragma once

#include "cli/command.h"

namespace diorama::cli {

Command WorldCommand();

}  // namespace diorama::cli
