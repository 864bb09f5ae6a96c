# Sourced by the commands beside it. Builds, and sets $class_path to a copy of the jars, so that a fix can be built while
# a long run goes on. With TORTURE_BUILD=-o, the other modules are taken as installed.
cd "$(dirname "$0")"
# shellcheck disable=SC2086 # It holds several words.
(cd ../.. && mvn -B -ntp -q -Dquick -Dmaven.test.skip -Ptorture -pl testing/torture ${TORTURE_BUILD:--am} package) >&2
jars=$(mktemp -d)
trap 'rm -rf "$jars"' EXIT
cp target/kagari-torture.jar target/lib/*.jar "$jars"
class_path=$(printf '%s:' "$jars"/*.jar)
class_path=${class_path%:}
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
