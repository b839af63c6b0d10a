from scorepad.models._reports import Report as Report
