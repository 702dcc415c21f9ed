#include "platform/runner/program.h"
#include "services/assets/bind.h"

int main(int argc, char** argv) {
  return diorama::RunService("assets", argc, argv,
                             {{diorama::assets::Bind, diorama::Scope::kGenerate}});
}
