@echo off
rem Double-click this in File Explorer. It does what scripts/start does elsewhere.
setlocal
title Tallynight
pushd "%~dp0"
if not exist pyproject.toml goto zipped

rem The folder's path is in the stamp, since a virtual environment stops working when it moves.
if not exist .venv mkdir .venv
cd >.venv\wanted
type pyproject.toml >>.venv\wanted
type constraints.txt >>.venv\wanted
set "extras="
if defined TALLYNIGHT_OIDC_ISSUER set "extras=[sso]"
if defined extras echo %extras% >>.venv\wanted
.venv\Scripts\python.exe -c "import filecmp; assert filecmp.cmp('.venv/wanted', '.venv/.installed', False)" >nul 2>nul
if %errorlevel% equ 0 goto run

set "interpreter=py -3"
%interpreter% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto install
set "interpreter=python"
%interpreter% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto install
echo Tallynight needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and start again.
goto failed

:install
echo Installing Tallynight. This takes a minute or two, and needs the internet.
%interpreter% -m venv .venv
if %errorlevel% neq 0 goto failed
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".%extras%"
if %errorlevel% neq 0 goto failed
copy /y .venv\wanted .venv\.installed >nul

:run
.venv\Scripts\tallynight.exe launch %*
if %errorlevel% equ 0 exit /b 0
goto failed

:zipped
echo Extract the whole zip file first, then start Tallynight from the new folder.

:failed
pause
exit /b 1
