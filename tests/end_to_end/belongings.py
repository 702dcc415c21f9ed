"""One of everything that users leave in a store, and how it looks to them afterwards."""

import re

FILES = {
    "snug.facts": "format: 1\nplace: snug\n  area: 9\n  has: bed\n  has: stool\n",
    "edges.csv": "relation,start,end,weight\nAtLocation,gong,izakaya,2\nIsA,izakaya,bar,1\n",
    "art/models.csv": "name,file,prefab,width,height,depth,licence\n"
                      "stool,stool.obj,,0.4,0.45,0.4,MIT\nbed,,Props/Bed,1.6,0.9,2.1,MIT\n",
    "art/stool.obj": "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 1 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n",
    "votes.csv": "place,subject,object,worker,label\n" + "".join(
        f"snug,stool,bed,{worker},next_to\n" for worker in ("ann", "bo", "cy", "di", "Zoë")),
    "domain.pddl": """(define (domain house)
  (:predicates (player ?a) (character ?a) (at ?a ?b) (connected ?a ?b) (type ?a ?b))
  (:action go :parameters (?who ?from ?to)
    :precondition (and (character ?who) (at ?who ?from) (connected ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to))))
""",
    "problem.pddl": """(define (problem up) (:domain house) (:objects ann below above top snug)
  (:init (player ann) (character ann) (at ann below) (connected below above) (connected above top)
         (connected above below) (type below snug) (type above snug) (type top snug))
  (:goal (at ann top)))
""",
}
STORY = {"domain": FILES["domain.pddl"], "problem": FILES["problem.pddl"]}
SNUG = {"prompt": "snug", "models": {"libraries": ["mine"]}}


def write_files(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def import_files(site, folder):
    write_files(folder)
    site.run("knowledge", "import", folder / "snug.facts", folder / "edges.csv")
    site.run("assets", "add", folder / "art", "--library", "mine")
    site.run("votes", "import", folder / "votes.csv")


def imported(site):
    """What commands show of them, without anything that depends on the installed data."""
    return {"votes": site.run("votes", "export", "--details").splitlines(),
            "edges": re.findall(r"imported edges: (\d+)", site.run("knowledge", "status")),
            "facts": re.findall(r"\w+\.facts", site.run("knowledge", "status")),
            "models": re.findall(r"mine +added +(\d+)", site.run("assets", "libraries"))}


def use(server):
    """Leaves a session, jobs, a player and an operator's choices. Returns the keys to them."""
    session = server.call("sessions", {"story": STORY})["session"]["id"]
    server.call(f"sessions/{session}/act", {"action": "(go ann below above)"})
    batch = server.call("batches", {"requests": [{"scene": SNUG}, {"scene": {"prompt": "xyzzyq"}}],
                                    "idempotency_key": "first"})["id"]
    for index in (0, 1):
        server.await_job(f"{batch}-{index}")
    waiting = server.call("jobs", {"request": {"scene": SNUG | {"prompt": "prison cell"},
                                               "crowd_wait": {"seconds": 3600, "share": 0.01}}})
    server.call("crowd/settings", {"min_players": 4})
    server.call("crowd/exclusions", {"player": "mallory"})
    server.call("crowd/reviews", {"place": "snug", "reviews": [
        {"subject": "stool", "label": "next_to", "object": "bed", "decision": "APPROVE"}]})
    server.call("heartesp/player", {"nickname": "Wren"})
    [cookie] = server.cookies.cookiejar
    return {"session": session, "batch": batch, "waiting": waiting["id"],
            "cookie": f"{cookie.name}={cookie.value}"}


def served(server, keys):
    """What the API shows of all that was imported and used."""
    def pick(message, *names):
        return [message[name] for name in names]

    session = f"sessions/{keys['session']}"
    lobby = server.call("heartesp/lobby", Cookie=keys["cookie"])
    scene = server.call("scenes", SNUG | {"restarts": 2})
    return {
        "session": pick(server.call(session), "version", "status", "state"),
        "turns": [turn["version"] for turn in server.call(session + "/turns")["turns"]],
        "jobs": [[job["id"], job["request"]["scene"]["prompt"]]
                 for job in server.call("jobs")["jobs"]],
        "ends": [job["state"] for job in server.call(f"jobs?batch={keys['batch']}")["jobs"]],
        "settings": server.call("crowd")["settings"]["min_players"],
        "approved": [pick(relation, "subject", "label", "object", "state")
                     for relation in server.call("crowd/relations?place=snug")["relations"]
                     if relation["approved"]],
        "player": pick(lobby["player"], "nickname", "games", "best_points"),
        "leaders": [pick(leader, "nickname", "points") for leader in lobby["all_time"]],
        "backed": scene["crowd"]["backed"],
        "models": sorted(pick(model, "source", "prefab") for model in scene["models"]
                         if model["source"].startswith("mine/"))}
