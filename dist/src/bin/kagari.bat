@echo off
rem Runs the kagari command. Needs Java 17 or later, on the PATH or in JAVA_HOME.
setlocal
set "KAGARI_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem The command writes UTF-8, so the console is switched to it and back.
for /f "tokens=2 delims=:." %%p in ('chcp') do set "CODE_PAGE=%%p"
chcp 65001 >nul
"%JAVA%" -XX:-UsePerfData --add-modules ALL-DEFAULT --enable-native-access=org.jline.nativ,org.jline.terminal.jni ^
  "-Dkagari.plugins=%KAGARI_HOME%\plugins" %JAVA_OPTS% -p "%KAGARI_HOME%\kagari-cli.jar;%KAGARI_HOME%\lib" ^
  -m dev.kagari.cli/dev.kagari.cli.Main %*
set "STATUS=%ERRORLEVEL%"
chcp %CODE_PAGE% >nul
exit /b %STATUS%
