@echo off
rem Runs the kagari command. Needs Java 17 or later, on the PATH or in JAVA_HOME.
setlocal
rem Java loses the characters of an argument that the ANSI code page lacks. Short names and variables have no such limit.
set "KAGARI_HOME=%~sdp0.."
set KAGARI_COMMAND_LINE=%*
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -version <nul >nul 2>&1
if errorlevel 1 (
  >&2 echo kagari: Java was not found. Install Java 17 or later, or set JAVA_HOME to it.
  exit /b 1
)

set "PLUGINS="
if exist "%KAGARI_HOME%\plugins\*.jar" set PLUGINS="-Dkagari.plugins=%KAGARI_HOME%\plugins"

rem The command writes UTF-8, so the console is switched to it and back. chcp would swallow piped input.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "CODE_PAGE=%%p"
chcp 65001 <nul >nul
"%JAVA%" -XX:-UsePerfData --add-modules ALL-DEFAULT --enable-native-access=org.jline.nativ,org.jline.terminal.jni ^
  %PLUGINS% %JAVA_OPTS% -p "%KAGARI_HOME%\kagari-cli.jar;%KAGARI_HOME%\lib" ^
  -m dev.kagari.cli/dev.kagari.cli.Main %*
set "STATUS=%ERRORLEVEL%"
chcp %CODE_PAGE% <nul >nul
exit /b %STATUS%
