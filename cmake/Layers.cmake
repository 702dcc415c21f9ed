# Who may use what. Targets.cmake holds links to this, and the test `layers` holds #include lines.

# gRPC, ZeroMQ and Redis, in the name of a library or the path of a header.
set(DIORAMA_TRANSPORTS "gRPC::|grpcpp/|grpc/|\\.grpc\\.pb|zmq|hiredis")

# For the code in `folder`, sets:
#   may_use              the folders that it may use, as a pattern
#   may_link             the folders whose own library it may link, of which it uses only a part
#   without_transports   whether its libraries must link without them
function(diorama_layer folder)
  set(may_use "proto|common|platform")
  set(may_link "")
  set(without_transports TRUE)
  if(folder MATCHES "^common")
    set(may_use "common")
  elseif(folder MATCHES "^platform")
    set(without_transports FALSE)
  elseif(folder MATCHES "^pipeline")
    set(may_use "proto|common|pipeline|platform/(blobs|files|json|store)")
    set(may_link "platform")
  elseif(folder MATCHES "^embedded")
    string(APPEND may_use "|embedded|pipeline"
           "|services/(assets|expander|mediator|placer|relations|renderer)")
  elseif(folder MATCHES "^services/gateway")
    string(APPEND may_use "|pipeline|services/gateway")
    set(without_transports FALSE)
  elseif(folder MATCHES "^services/[a-z]+")
    # Services never use each other; the pipeline composes them through their messages alone.
    string(APPEND may_use "|${CMAKE_MATCH_0}")
  else()
    set(may_use ".*")
    set(without_transports FALSE)
  endif()
  return(PROPAGATE may_use may_link without_transports)
endfunction()
