<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gm-companion">
    <comment>GM Companion campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gm-companion"/>
    <glob pattern="*.gmc"/>
    <!-- SQLite's header, with our application id -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="GMCo"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
