#include "platform/runner/program.h"
#include "services/expander/bind.h"

int main(int argc, char** argv) {
  return diorama::RunService("expander", argc, argv,
                             {{diorama::expander::Bind, diorama::Scope::kGenerate}});
}
