#pragma once

#include "platform/runner/hosted.h"

namespace diorama::relations::game {

// The HeartEsp service, with its flags, for a program to run.
Hosted HostHeartEsp();

}  // namespace diorama::relations::game
