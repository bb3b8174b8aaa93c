package io.tulip.trino.metadata;

import io.trino.plugin.hive.TransactionalMetadata;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SchemaTablePrefix;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.security.GrantInfo;
import io.trino.spi.security.RoleGrant;
import io.trino.spi.security.TrinoPrincipal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What Tulip's catalog shows just as the Hive catalog does: schemas, roles and grants. Trino
 * refuses every statement that writes, since none of their methods is passed on.
 */
abstract class HiveCatalogMetadata implements ConnectorMetadata {
  final TransactionalMetadata hive;

  HiveCatalogMetadata(TransactionalMetadata hive) {
    this.hive = hive;
  }

  @Override
  public void beginQuery(ConnectorSession session) {
    hive.beginQuery(session);
  }

  @Override
  public void cleanupQuery(ConnectorSession session) {
    hive.cleanupQuery(session);
  }

  @Override
  public List<String> listSchemaNames(ConnectorSession session) {
    return hive.listSchemaNames(session);
  }

  @Override
  public boolean schemaExists(ConnectorSession session, String schema) {
    return hive.schemaExists(session, schema);
  }

  @Override
  public Map<String, Object> getSchemaProperties(ConnectorSession session, String schema) {
    return hive.getSchemaProperties(session, schema);
  }

  @Override
  public Optional<TrinoPrincipal> getSchemaOwner(ConnectorSession session, String schema) {
    return hive.getSchemaOwner(session, schema);
  }

  @Override
  public Optional<SystemTable> getSystemTable(ConnectorSession session, SchemaTableName name) {
    return hive.getSystemTable(session, name);
  }

  @Override
  public boolean roleExists(ConnectorSession session, String role) {
    return hive.roleExists(session, role);
  }

  @Override
  public Set<String> listRoles(ConnectorSession session) {
    return hive.listRoles(session);
  }

  @Override
  public Set<String> listEnabledRoles(ConnectorSession session) {
    return hive.listEnabledRoles(session);
  }

  @Override
  public Set<RoleGrant> listRoleGrants(ConnectorSession session, TrinoPrincipal principal) {
    return hive.listRoleGrants(session, principal);
  }

  @Override
  public Set<RoleGrant> listApplicableRoles(ConnectorSession session, TrinoPrincipal principal) {
    return hive.listApplicableRoles(session, principal);
  }

  @Override
  public List<GrantInfo> listTablePrivileges(ConnectorSession session, SchemaTablePrefix prefix) {
    return hive.listTablePrivileges(session, prefix);
  }
}
