; The Windows installer, for one user, so that it needs no administrator.
; windows_installer.py defines FOLDER, ICON, OUT and VERSION.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Delvebook"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Delvebook"
BrandingText "Delvebook ${VERSION}"

!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Delvebook"
!define PROGRAM "$INSTDIR\delvebook.exe"

!include "MUI2.nsh"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Delvebook ${VERSION} for you alone, and needs no administrator.$\n$\nAn older Delvebook is replaced. Your campaigns, backups and settings are kept."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns, backups and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Windows will not open a running program for writing, which is how to tell that it is running.
!macro WaitUntilClosed
  retry:
    IfFileExists "${PROGRAM}" 0 closed
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    IfErrors 0 opened
    MessageBox MB_RETRYCANCEL "Delvebook is open. Close it, then choose Retry." /SD IDCANCEL IDRETRY retry
    Abort
  opened:
    FileClose $0
  closed:
!macroend

!macro AddFileType EXTENSION CLASS TITLE
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${CLASS}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro RemoveFileType EXTENSION CLASS
  DeleteRegKey HKCU "${CLASSES}\${EXTENSION}"
  DeleteRegKey HKCU "${CLASSES}\${CLASS}"
!macroend

; SHCNE_ASSOCCHANGED, so that Explorer shows the icons at once.
!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitUntilClosed
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; The shortcut starts in Documents, so that no campaign is saved among the program's files.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Delvebook.lnk" "${PROGRAM}"
  !insertmacro AddFileType ".delve" "Delvebook.Campaign" "Delvebook campaign"
  !insertmacro AddFileType ".delvechar" "Delvebook.Character" "Delvebook character"
  !insertmacro AnnounceFileTypes
  WriteRegStr HKCU "${LISTING}" "DisplayName" "Delvebook"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM},0"
  WriteRegStr HKCU "${LISTING}" "Publisher" "The Delvebook authors"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  Delete "$SMPROGRAMS\Delvebook.lnk"
  !insertmacro RemoveFileType ".delve" "Delvebook.Campaign"
  !insertmacro RemoveFileType ".delvechar" "Delvebook.Character"
  !insertmacro AnnounceFileTypes
  DeleteRegKey HKCU "${LISTING}"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "${PROGRAM}"
  Delete "$INSTDIR\delvebook-batch.exe"
  Delete "$INSTDIR\uninstall.exe"
  ; Not /r: a file that the user has put here stays.
  RMDir "$INSTDIR"
SectionEnd
